<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="nebula" tilewidth="240" tileheight="240" tilecount="4" columns="2">
 <tileoffset x="-56" y="65" />
 <image source="nebula.png" width="480" height="480" />
 <tile id="0" type="nebula" />
 <tile id="1" type="nebula" />
 <tile id="2" type="nebula" />
 <tile id="3" type="nebula" />
</tileset>