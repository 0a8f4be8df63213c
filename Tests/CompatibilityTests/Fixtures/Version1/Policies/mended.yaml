# faulty.yaml with the mistakes put right. The generated tests of the policy form read it.
version: 1
items:
  token:
    accessible: afterFirstUnlock
    expect:
      readable: background and afterFirstUnlock
      silent: locked and afterFirstUnlock
      writable: afterFirstUnlock
  seed:
    accessible: whenPasscodeSetThisDeviceOnly
    expect:
      unreadable: locked
      lost-by: transfer
      erased-by: erase
      safe-from: backup-thief
      needs: pin
  pin:
    accessible: whenPasscodeSetThisDeviceOnly
  note:
    flags: [biometryAny]
    expect: {survives: enroll}
  refused:
    flags: [userPresence]
    expect: {unreadable: locked}
properties:
  seed-stays-home:
    always: alive(seed) implies onOriginalDevice(seed)
  any-item-hides:
    for-any: X
    given: class(X) == whenUnlocked and not hasACL(X) and not synchronizable(X)
    expect: {unreadable: locked}
  a-context-is-reused:
    given: readable(note)
    after: read note context=c then read note context=c -> success
targets:
  widget: {runs: afterFirstUnlock, reads: [token]}
transport:
  plist: Strict.plist
  no-cleartext: shop.example
  minimum-tls: {version: 1.2, hosts: shop.example}
  forward-secrecy: shop.example
  reachable: https://bank.example/
  unreachable: http://shop.example/
