# What the SecItem calls do on current releases. To see where older ones differ:
#   keyproof verify specs/platform/calls.yaml --ios 9-14
version: 1
ios: 15-26
items:
  # `list` sees every generic password, and each one more multiplies its states. So there are two.
  open: {accessible: afterFirstUnlock}
  guarded: {accessible: whenUnlocked, flags: [userPresence]}

  old: {kind: internetPassword, account: token, accessible: whenUnlocked}
  new: {kind: internetPassword, account: token, accessible: afterFirstUnlock, match: accessible}
  pin: {kind: internetPassword, accessible: whenPasscodeSetThisDeviceOnly}
  seed: {kind: internetPassword, flags: [biometryCurrentSet]}
  both: {kind: internetPassword, flags: [biometryAny, devicePasscode]}
  web: {kind: sharedWebCredential, domain: example.com}
  foreign-web: {kind: sharedWebCredential, domain: example.org}
  ours: {kind: internetPassword, group: group.ours}
  theirs: {kind: internetPassword, group: group.theirs}
  any-group: {kind: internetPassword, account: name}
  second-group: {kind: internetPassword, account: name, group: group.ours}
  replaced: {kind: internetPassword, write: delete-add}
  added-only: {kind: internetPassword, write: add-only}
  added-first: {kind: internetPassword, write: add-update}
  found-first: {kind: internetPassword, flags: [userPresence], write: update-or-replace}
groups: [group.home, group.ours]
associated-domains: ["webcredentials:example.com"]
properties:
  the-class-is-no-part-of-the-primary-key:
    after: unlock then add old then add new -> errSecDuplicateItem
  the-class-in-a-query-is-a-filter:
    after: add old then read new -> errSecItemNotFound
  a-locked-duplicate-says-locked:
    after: add pin then lock then add pin -> errSecInteractionNotAllowed
  a-locked-item-takes-no-update:
    given: alive(pin) and locked
    after: update pin -> errSecInteractionNotAllowed

  a-delete-with-no-group-reaches-every-group:
    after: delete any-group
    never: alive(second-group) or alive(any-group)
  a-search-with-no-group-covers-every-group:
    given: alive(second-group) and unlocked
    after: read any-group -> errSecSuccess
  a-read-of-one-row-finds-no-namesake:
    after: delete any-group then add second-group then read any-group match=row -> errSecItemNotFound
  adding-to-a-foreign-group-says-missing-entitlement:
    after: add theirs -> errSecMissingEntitlement
  searching-a-foreign-group-says-missing-entitlement:
    after: read theirs -> errSecMissingEntitlement
  another-app-cannot-name-our-group:
    after: read ours app=other -> errSecMissingEntitlement

  one-locked-row-fails-a-whole-search:
    given: alive(guarded) and locked
    after: list ui=skip -> errSecInteractionNotAllowed
  one-cancelled-prompt-fails-a-whole-search:
    given: passcodeSet
    after: unlock then add guarded then list user=cancel -> errSecUserCanceled
  skip-leaves-out-what-would-prompt:
    given: alive(open)
    after: unlock then list ui=skip -> success prompts=0 count=1
  a-class-filter-keeps-a-search-clear-of-locked-rows:
    given: readable(open)
    after: list accessible=afterFirstUnlock -> success count=1
  skip-is-refused-on-a-write:
    after: write open ui=skip -> errSecParam
  fail-says-interaction-not-allowed:
    given: readable(guarded)
    after: read guarded ui=fail -> errSecInteractionNotAllowed prompts=0
  other-authentication-errors-say-auth-failed:
    given: readable(guarded)
    after: read guarded user=interrupted -> errSecAuthFailed

  a-fresh-add-does-not-prompt:
    given: passcodeSet
    after: unlock then delete guarded then add guarded -> success prompts=0
  an-update-prompts:
    given: readable(guarded)
    after: update guarded -> success prompts=1
  a-search-for-attributes-prompts:
    given: readable(guarded)
    after: find guarded -> success prompts=1
  a-delete-does-not-prompt:
    given: alive(guarded)
    after: delete guarded -> success prompts=0
  updating-the-class-drops-the-acl:
    after: update guarded accessible=afterFirstUnlock then read guarded -> success prompts=0
  constraints-with-no-combinator-are-all-needed:
    after: read both user=passcode -> fails

  a-locked-delete-and-add-loses-the-item:
    given: alive(replaced) and locked
    after: write replaced -> errSecInteractionNotAllowed
    never: alive(replaced)
  a-second-write-that-only-adds-is-a-duplicate:
    given: readable(added-only)
    after: write added-only -> errSecDuplicateItem
  a-write-can-update-its-duplicate:
    given: readable(added-first)
    after: write added-first -> success prompts=0
  a-write-that-finds-first-prompts-twice:
    given: readable(found-first)
    after: write found-first -> success prompts=2

  a-passcode-item-without-a-passcode-says-not-available:
    given: not passcodeSet
    after: add pin -> errSecNotAvailable
  a-dead-row-is-not-found:
    after: remove-passcode then read pin -> errSecItemNotFound
  a-dead-row-is-no-duplicate:
    after: remove-passcode then set-passcode then add pin -> success
  an-invalidated-row-says-auth-failed:
    given: alive(seed)
    after: enroll then read seed -> errSecAuthFailed prompts=0

  saving-a-web-credential-asks-the-user:
    after: unlock then add web user=cancel -> errSecUserCanceled prompts=1
  reading-a-web-credential-asks-the-user:
    after: add web then read web -> success prompts=1
  a-web-credential-needs-an-associated-domain:
    after: read foreign-web -> errSecMissingEntitlement
