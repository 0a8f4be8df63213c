version: 1
title: An access group written without the team prefix gives -34018
source: https://github.com/kishikawakatsumi/KeychainAccess/issues/52
ios: 8-26
groups: [ABCDE12345.com.example.shared]
items:
  bare: {group: com.example.shared}
  prefixed: {group: ABCDE12345.com.example.shared}
steps:
  - add bare -> -34018
  - add prefixed -> success
