# The other attributes are not reported; the ACL comes from a thread that it links to.
version: 1
title: A key is refused with -50 only when iCloud sync is chosen
source: https://github.com/kitknox/rootshell/issues/94
ios: 15-26
items:
  synced: {synchronizable: true, flags: [userPresence]}
  local: {flags: [userPresence]}
steps:
  - add synced -> -50
  - add local -> success
