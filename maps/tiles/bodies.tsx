<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="bodies" tilewidth="320" tileheight="320" tilecount="4" columns="2">
 <image source="bodies.png" width="640" height="640" />
 <tile id="0" type="moon">
  <properties>
   <property name="radius_km" type="float" value="500" />
  </properties>
 </tile>
 <tile id="1" type="moon">
  <properties>
   <property name="radius_km" type="float" value="500" />
  </properties>
 </tile>
 <tile id="2" type="planet">
  <properties>
   <property name="radius_km" type="float" value="6371" />
  </properties>
 </tile>
 <tile id="3" type="planet">
  <properties>
   <property name="radius_km" type="float" value="6371" />
  </properties>
 </tile>
</tileset>