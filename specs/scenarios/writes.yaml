version: 1
title: What each way of writing does to a row that is already there
ios: 15-26
items:
  added-only: {write: add-only}
  added-first: {write: add-update}
  replaced: {write: delete-add}
  old: {account: token, accessible: whenUnlocked}
  new: {account: token, accessible: afterFirstUnlock, write: update-or-replace}
steps:
  - write added-only -> success
  - write added-only -> errSecDuplicateItem
  - write added-first -> success
  - write added-first -> success
  - write replaced -> success
  # The update's query holds the new class and misses the old row, so the write replaces it.
  - add old -> success
  - write new -> success
  - lock
  - read new -> success
  # A delete needs no unlock, but the add after it does.
  - write replaced -> errSecInteractionNotAllowed
  - unlock
  - read replaced -> errSecItemNotFound
