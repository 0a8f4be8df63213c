version: 1
title: "`add new-key` can give errSecDuplicateItem (-25299), not `success`."
ios: 26
items:
  new-key:
    accessible: afterFirstUnlock
    account: key
    match: accessible
  old-key:
    accessible: whenUnlocked
    account: key
steps:
  - add old-key -> success
  - read new-key -> errSecItemNotFound
  - add new-key -> errSecDuplicateItem
violates:
  id: not-found-means-that-an-add-will-work
  given: unlocked
  after: read new-key -> errSecItemNotFound then add new-key -> success
