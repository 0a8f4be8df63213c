version: 1
title: After a change of class, old items are neither found nor replaced, even after reinstalling
source: https://github.com/juliansteenbakker/flutter_secure_storage/issues/1164
ios: 15-26
items:
  old: {account: token, accessible: whenUnlocked}
  new: {account: token, accessible: afterFirstUnlock}
steps:
  - add old -> success
  - read new match=accessible -> -25300
  - write new match=accessible -> -25299
  - reinstall
  - write new match=accessible -> -25299
  - read new -> success
