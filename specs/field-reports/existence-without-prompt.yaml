version: 1
title: With prompts barred, -25308 shows that a protected item exists
source: https://github.com/kishikawakatsumi/KeychainAccess/pull/384
ios: 9-26
items:
  secret: {flags: [biometryAny]}
steps:
  - read secret ui=fail -> -25300
  - add secret -> success
  - read secret ui=fail -> -25308 prompts=0
