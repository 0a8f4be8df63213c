# Two synchronizable items and two with an ACL.
items:
  a: {synchronizable: true}
  b: {accessible: whenPasscodeSetThisDeviceOnly, flags: [biometryCurrentSet]}
  c: {flags: [biometryAny]}
  d: {accessible: afterFirstUnlock, synchronizable: true}
properties:
  nothing-before-first-unlock:
    never: beforeFirstUnlock and (readable(a) or readable(b) or readable(c) or readable(d))
