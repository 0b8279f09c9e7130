<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="terrain" tilewidth="128" tileheight="110" tilecount="20" columns="4">
 <tileoffset x="0" y="0" />
 <image source="terrain.png" width="512" height="550" />
 <tile id="0" type="asteroids" />
 <tile id="1" type="asteroids" />
 <tile id="2" type="asteroids" />
 <tile id="3" type="asteroids" />
 <tile id="4" type="asteroids" />
 <tile id="5" type="asteroids" />
 <tile id="6" type="asteroids" />
 <tile id="7" type="asteroids" />
 <tile id="8" type="busy" />
 <tile id="9" type="busy" />
 <tile id="10" type="busy" />
 <tile id="11" type="busy" />
 <tile id="12" type="jump-point" />
 <tile id="13" type="jump-point" />
 <tile id="14" type="jump-point" />
 <tile id="15" type="jump-point" />
 <tile id="16" type="moon">
  <properties>
   <property name="radius_km" type="float" value="500" />
  </properties>
 </tile>
 <tile id="17" type="moon">
  <properties>
   <property name="radius_km" type="float" value="500" />
  </properties>
 </tile>
 <tile id="18" type="planet">
  <properties>
   <property name="radius_km" type="float" value="6371" />
  </properties>
 </tile>
 <tile id="19" type="planet">
  <properties>
   <property name="radius_km" type="float" value="6371" />
  </properties>
 </tile>
</tileset>