<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shipyard-ship"><comment>Shipyard ship</comment><sub-class-of type="text/plain"/><icon name="shipyard"/><glob pattern="*.ship"/></mime-type>
  <mime-type type="application/x-shipyard-voyage"><comment>Shipyard voyage</comment><sub-class-of type="text/plain"/><icon name="shipyard"/><glob pattern="*.voyage"/></mime-type>
  <mime-type type="application/x-shipyard-campaign"><comment>Shipyard campaign</comment><sub-class-of type="text/plain"/><icon name="shipyard"/><glob pattern="*.campaign"/></mime-type>
  <mime-type type="application/x-shipyard-fight"><comment>Shipyard fight</comment><sub-class-of type="text/plain"/><icon name="shipyard"/><glob pattern="*.fight"/></mime-type>
  <!-- Other programs use these two extensions too, so the weight is low. -->
  <mime-type type="application/x-shipyard-map"><comment>Shipyard map</comment><sub-class-of type="text/plain"/><icon name="shipyard"/><glob pattern="*.map" weight="30"/></mime-type>
  <mime-type type="application/x-shipyard-setting"><comment>Shipyard setting</comment><sub-class-of type="text/plain"/><icon name="shipyard"/><glob pattern="*.setting" weight="30"/></mime-type>
</mime-info>
