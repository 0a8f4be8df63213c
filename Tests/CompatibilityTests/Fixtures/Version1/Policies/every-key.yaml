# Every key, promise, wrapper and kind of item of format version 1. The top-level `entitlements`
# excludes `groups`, and is in examples/messenger.yaml.
version: 1
ios: 17-26
assume: {delete-prompts: false}
all-assumptions: false
owner: passcodeSet
groups: [ABCDE12345.com.example.chat, group.com.example.chat]
associated-domains: ["webcredentials:shop.example"]
items:
  token:
    kind: genericPassword
    accessible: afterFirstUnlockThisDeviceOnly
    group: group.com.example.chat
    service: login
    account: current
    match: accessible
    write: update-all
    expect:
      readable: afterFirstUnlock
      silent: background and afterFirstUnlock
      unreadable: beforeFirstUnlock
      writable: unlocked
      survives: [reboot, transfer]
      lost-by: backup encrypted then restore new-device
      safe-from: [forensic-bfu, forensic-afu, backup-thief, backup-finder, icloud-thief, other-app]
  site:
    kind: internetPassword
    synchronizable: true
    write: update-value
    expect: {unreadable: locked}
  identity:
    kind: certificate
    gate: evaluatePolicy
    write: delete-add
    expect: {safe-from: borrower}
  database-key:
    kind: key
    accessible: whenPasscodeSetThisDeviceOnly
    expect: {erased-by: erase, needs: token, safe-from: mdm-admin}
  signing-key:
    kind: secureEnclaveKey
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [biometryCurrentSet, privateKeyUsage]
    expect: {safe-from: [snatcher, passcode-thief]}
  shop:
    kind: sharedWebCredential
    domain: shop.example
    account: buyer
    site-names-app: true
    expect: {readable: foreground}
  access: {wrapper: KeychainAccess, expect: {unreadable: locked}}
  valet: {wrapper: Valet, accessible: whenUnlocked, expect: {unreadable: locked}}
  enclave-valet: {wrapper: Valet, flags: biometricAny, expect: {lost-by: transfer}}
  simple: {wrapper: SimpleKeychain, expect: {unreadable: locked}}
  swift: {wrapper: keychain-swift, accessible: .accessibleWhenUnlocked, expect: {unreadable: locked}}
  react:
    wrapper: react-native-keychain
    accessible: ACCESSIBLE.WHEN_UNLOCKED
    cloudSync: true
    expect: {safe-from: icloud-thief}
  flutter: {wrapper: flutter_secure_storage, accessible: first_unlock, expect: {unreadable: locked}}
  expo: {wrapper: expo-secure-store, requireAuthentication: true, expect: {survives: enroll}}
properties:
  stays-home:
    description: The key is never on another phone.
    always: alive(database-key) implies onOriginalDevice(database-key)
  not-in-a-backup: {never: inBackup(database-key)}
  about-nothing: {given: locked and foreground, always: false}
  can-be-read-locked: {possible: readable(token) and locked}
  second-add: {given: readable(valet), after: add valet -> errSecDuplicateItem}
  device-only-stays:
    for-any: X
    given: class(X) == whenUnlockedThisDeviceOnly and not hasACL(X) and not synchronizable(X)
    expect: {lost-by: transfer}
targets:
  notifications:
    runs: background and afterFirstUnlock
    prompts: false
    reads: [token]
    writes: [token]
    entitlements: examples/messenger/Notifications.entitlements
transport:
  plist: Lax.plist
  no-cleartext:
    - shop.example
    - {name: elsewhere, hosts: "*.example", except: shop.example, loads: [app, web, media]}
  minimum-tls: {version: 1.2, hosts: bank.example}
  forward-secrecy: "*.shop.example"
  reachable: {url: "https://shop.example/", tls: 1.1, forward-secrecy: false, load: web}
  unreachable: http://bank.example/
accept:
  token/survives/transfer: The user signs in again.
