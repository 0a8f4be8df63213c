# Four items that each keep an LAContext.
items:
  a: {flags: [biometryAny], context: kept}
  b: {accessible: whenPasscodeSetThisDeviceOnly, flags: [biometryCurrentSet], context: kept}
  c: {flags: [userPresence], context: kept}
  d: {flags: [biometryCurrentSet], context: kept}
properties:
  nothing-before-first-unlock:
    never: beforeFirstUnlock and (readable(a) or readable(b) or readable(c) or readable(d))
