# What the SecItem calls do.
version: 1
ios: 8-26
properties:
  a-stored-item-is-a-duplicate:
    for-any: X
    given: alive(X) and unlocked and not hasACL(X)
    after: add X -> errSecDuplicateItem
  a-deleted-item-is-not-found:
    for-any: X
    after: delete X then read X -> errSecItemNotFound
  a-locked-item-still-deletes:
    for-any: X
    given: alive(X) and locked and not hasACL(X)
    after: delete X -> success prompts=0
  a-locked-item-says-so:
    for-any: X
    given: alive(X) and locked and class(X) == whenUnlocked
    always: status(X) == errSecInteractionNotAllowed
  a-locked-class-takes-no-write:
    for-any: X
    given: locked and class(X) == whenUnlocked
    after: write X -> fails
