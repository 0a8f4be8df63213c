# The same items, where the property asks about a backup and about where a secret was stored.
items:
  a: {synchronizable: true}
  b: {synchronizable: true}
  c: {synchronizable: true}
  d: {accessible: afterFirstUnlock, synchronizable: true}
properties:
  nothing-before-first-unlock:
    given: inBackup(a) and onOriginalDevice(b)
    never: beforeFirstUnlock and (readable(a) or readable(b) or readable(c) or readable(d))
