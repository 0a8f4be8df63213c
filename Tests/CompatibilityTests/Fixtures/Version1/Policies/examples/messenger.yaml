# A messenger whose notification extension decrypts messages while the phone is locked.
# The promises about when an item can be used, and by which process, come from `targets`.
version: 1
entitlements: messenger/App.entitlements
items:
  # Opens the message store. With whenUnlocked, no notification on a locked phone would have text.
  database-key:
    accessible: afterFirstUnlockThisDeviceOnly
    group: group.com.example.chat
    expect:
      survives: [remove-passcode, backup icloud then restore same-device]
      # The price of those notifications: forensic-afu can read it.
      safe-from: [forensic-bfu, backup-thief, other-app]
  # The server rotates it, so the extension writes it too.
  access-token:
    accessible: afterFirstUnlockThisDeviceOnly
    group: $(AppIdentifierPrefix)com.example.chat.shared
    expect:
      # Two phones must never pass for the same device.
      lost-by: [transfer, backup encrypted then restore new-device]
  # Approves a new linked device. It is in the app's first group, which the extension lacks.
  linking-key:
    kind: secureEnclaveKey
    accessible: whenUnlockedThisDeviceOnly
    flags: [privateKeyUsage]
    expect:
      safe-from: [forensic-afu, backup-thief]
targets:
  app:
    runs: foreground
    reads: [database-key, access-token, linking-key]
    writes: [access-token]
    entitlements: messenger/App.entitlements
  notification-extension:
    # Before first unlock it touches no item, and shows "New message".
    runs: background and afterFirstUnlock
    prompts: false
    reads: [database-key, access-token]
    writes: [access-token]
    entitlements: messenger/Notifications.entitlements
