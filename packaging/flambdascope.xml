<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flambdascope-workspace">
    <comment>Flambdascope workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="flambdascope"/>
    <glob pattern="*.flambdascope"/>
  </mime-type>
</mime-info>
