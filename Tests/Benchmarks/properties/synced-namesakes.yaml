# Two synchronizable rows that one query matches.
groups: [group.a, group.b, group.c]
items:
  anywhere: {account: token, synchronizable: true, expect: {unreadable: locked}}
  shared: {account: token, synchronizable: true, group: group.b}
