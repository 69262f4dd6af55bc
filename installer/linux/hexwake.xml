<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexwake">
    <comment>Hexwake file</comment>
    <sub-class-of type="application/json"/>
    <icon name="hexwake"/>
    <glob pattern="*.hexwake"/>
  </mime-type>
</mime-info>
