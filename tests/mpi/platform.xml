<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="lab" prefix="core" suffix="" radical="0-63" speed="1Gf" bw="10GBps" lat="1us"/>
</platform>
