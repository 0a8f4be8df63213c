version: 1
title: On iOS 8 a locked-out evaluation asks for the passcode (fact 5.3)
ios: 8
steps:
  - fail-biometry 5
  - evaluate biometrics user=passcode -> success prompts=1
