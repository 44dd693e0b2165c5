<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-perf-data">
    <comment>perf recording</comment>
    <icon name="offbox"/>
    <glob pattern="perf.data"/>
    <glob pattern="perf.data.old"/>
    <magic priority="50">
      <match type="string" offset="0" value="PERFILE2"/>
      <match type="string" offset="0" value="2ELIFREP"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-offbox-profile">
    <comment>Offbox profile</comment>
    <icon name="offbox"/>
    <glob pattern="*.offbox"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89OFFBOX\n"/>
    </magic>
  </mime-type>
</mime-info>
