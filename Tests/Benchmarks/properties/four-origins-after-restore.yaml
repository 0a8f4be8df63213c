# Where each of four secrets was stored, after a restore and a sync.
items:
  a: {synchronizable: true}
  b: {synchronizable: true}
  c: {synchronizable: true}
  d: {synchronizable: true, accessible: afterFirstUnlock}
properties:
  p: {after: restore new-device then sync, never: onOriginalDevice(a) or onOriginalDevice(b) or onOriginalDevice(c) or onOriginalDevice(d)}
