- id: keyproof-audit
  name: keyproof audit
  description: Find the Keychain bugs that a commit adds.
  entry: .hooks/pre-commit audit
  language: script
  files: '(?i)\.(swift|m|mm|h|js|jsx|ts|tsx|dart|pbxproj|xcconfig|plist|entitlements|resolved|lock)$|project\.yml$'
  pass_filenames: false

- id: keyproof-verify
  name: keyproof verify
  description: Prove the promises of keyproof.yaml.
  entry: .hooks/pre-commit verify
  language: script
  files: '\.(ya?ml|plist|entitlements)$'
  pass_filenames: false
