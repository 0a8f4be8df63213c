# What this app keeps in the Keychain, and what it relies on. Replace the two items with yours.
#   keyproof verify         proves each promise under `expect`, or shows the steps that break it
#   keyproof matrix         shows what happens to each item, with no promises needed
#   keyproof suggest ITEM   finds the class and flags that keep an item's promises
version: 1
ios: 15-26

items:
  refresh-token:
    # kSecAttrAccessible. Left out, it is whenUnlocked: try that, and see what breaks.
    accessible: afterFirstUnlockThisDeviceOnly
    expect:
      # The app reads it, with no prompt, when a push arrives on a locked phone.
      silent: [background and afterFirstUnlock]
      # Steps can be chained, as in `backup encrypted then restore new-device`.
      survives: [change-passcode, reinstall]
      safe-from: [backup-thief, forensic-bfu]

  vault-key:
    accessible: whenPasscodeSetThisDeviceOnly
    # SecAccessControlCreateFlags. Leave the key out if the item has no access control.
    flags: [biometryCurrentSet]
    expect:
      readable: [foreground and biometryReady]
      unreadable: [locked]
      lost-by: [enroll]
      # Others: snatcher, borrower, forensic-afu, mdm-admin, backup-finder, icloud-thief, other-app.
      safe-from: [passcode-thief]

# To live with a violation for now, give its id and your reason.
# accept:
#   vault-key/safe-from/passcode-thief: The server asks for a second factor.
