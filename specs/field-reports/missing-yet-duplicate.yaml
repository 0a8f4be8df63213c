# The stored row is not shown, and is taken to have another class. Labels are not modelled.
version: 1
title: A lookup with an attribute outside the primary key misses a row that blocks the add
source: https://stackoverflow.com/questions/22403734/keychain-item-reported-as-errsecitemnotfound-but-receive-errsecduplicateitem-o
ios: 8-26
items:
  stored: {account: id, accessible: whenUnlocked}
  wanted: {account: id, accessible: afterFirstUnlockThisDeviceOnly}
steps:
  - add stored -> success
  - read wanted match=accessible -> -25300
  - add wanted -> -25299
