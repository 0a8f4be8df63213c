# Breaks every kind of promise. mended.yaml is this policy with the mistakes put right.
version: 1
items:
  token:
    accessible: whenUnlocked
    expect:
      readable: background and afterFirstUnlock
      silent: locked and afterFirstUnlock
      writable: afterFirstUnlock
  seed:
    accessible: afterFirstUnlock
    expect:
      unreadable: locked
      lost-by: transfer
      erased-by: erase
      safe-from: backup-thief
      needs: pin
  pin:
    accessible: whenPasscodeSetThisDeviceOnly
  note:
    flags: [biometryCurrentSet]
    expect: {survives: enroll}
  refused:
    flags: [or, and]
    expect: {unreadable: locked}
properties:
  seed-stays-home:
    always: alive(seed) implies onOriginalDevice(seed)
  any-item-hides:
    for-any: X
    given: class(X) == afterFirstUnlock and not hasACL(X) and not synchronizable(X)
    expect: {unreadable: locked}
  a-context-is-reused:
    given: readable(note)
    after: read note context=c then invalidate c then read note context=c -> success
targets:
  widget: {runs: afterFirstUnlock, reads: [token]}
transport:
  plist: Lax.plist
  no-cleartext: shop.example
  minimum-tls: {version: 1.2, hosts: shop.example}
  forward-secrecy: shop.example
  reachable: http://bank.example/
  unreachable: http://shop.example/
