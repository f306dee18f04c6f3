<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="60" columns="10">
 <image source="../art/tiles.png" width="160" height="96"/>
 <tile id="10" type="wall"/>
 <tile id="11" type="wall"/>
 <tile id="12" type="wall"/>
 <tile id="13" type="wall"/>
 <tile id="14" type="wall"/>
 <tile id="15" type="water"/>
 <tile id="17" type="spikes"/>
 <tile id="18" type="stairs_down"/>
 <tile id="19" type="stairs_up"/>
 <tile id="20" type="door"/>
 <tile id="21" type="doorway"/>
 <tile id="22" type="brazier"/>
 <tile id="25" type="hearth"/>
 <tile id="28" type="tree"/>
 <tile id="29" type="barrel"/>
 <tile id="30" type="hero"/>
 <tile id="32" type="keeper"/>
 <tile id="34" type="rat"/>
 <tile id="36" type="bat"/>
 <tile id="38" type="goblin"/>
 <tile id="40" type="skeleton"/>
 <tile id="42" type="ogre"/>
 <tile id="44" type="warden"/>
 <tile id="46" type="wraith"/>
 <tile id="48" type="potion"/>
 <tile id="49" type="wand"/>
 <tile id="50" type="scroll"/>
 <tile id="51" type="sword"/>
 <tile id="52" type="shield"/>
 <tile id="53" type="heart"/>
 <tile id="54" type="coin"/>
 <tile id="56" type="gold"/>
 <tile id="57" type="ember"/>
</tileset>
