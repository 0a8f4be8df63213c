version: 1
title: An app started on a locked phone cannot read a key of the default class
source: https://github.com/divinevideo/divine-mobile/issues/9343
ios: 15-26
items:
  database-key: {}
steps:
  - add database-key -> success
  - lock
  - read database-key -> -25308
