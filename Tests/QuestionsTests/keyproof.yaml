groups: [ABCDE12345.com.example.app, ABCDE12345.com.example.shared]
items:
  token:
    accessible: afterFirstUnlock
    group: ABCDE12345.com.example.shared
  seed:
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [biometryCurrentSet]
  refresh-token:
    accessible: whenUnlockedThisDeviceOnly
  password:
    accessible: whenUnlocked
    synchronizable: true
  pin:
    accessible: whenUnlocked
    flags: [userPresence]
  signing-key:
    kind: secureEnclaveKey
    accessible: whenUnlockedThisDeviceOnly
    flags: [privateKeyUsage, biometryAny]
  database:
    kind: file
    accessible: complete
  first-run:
    kind: userDefaults
targets:
  notification-extension:
    type: notification-service
    groups: [ABCDE12345.com.example.shared]
    reads: [token]
  widget:
    type: widget
    groups: [ABCDE12345.com.example.widget]
  refresh:
    type: background-task
    reads: [token]
