<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="nebula" tilewidth="216" tileheight="216" tilecount="6" columns="3">
 <tileoffset x="-44" y="53" />
 <image source="nebula.png" width="648" height="432" />
 <tile id="0" type="nebula" />
 <tile id="1" type="nebula" />
 <tile id="2" type="nebula" />
 <tile id="3" type="nebula" />
 <tile id="4" type="nebula" />
 <tile id="5" type="nebula" />
</tileset>