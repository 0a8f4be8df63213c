version: 1
title: The errors of both policies (facts 5.10, 5.12, 5.14, 5.18, 5.23)
ios: 11-26
steps:
  - evaluate biometrics user=cancel -> -2
  - evaluate biometrics user=fallback -> -3
  - evaluate owner user=fallback -> success
  - evaluate owner user=interrupted -> systemCancel
  - evaluate owner ui=fail -> -1004
  - save-domain-state -> success
  - compare-domain-state -> success
  - enroll
  - compare-domain-state -> domainStateChanged
  - unenroll all
  - can-evaluate biometrics -> -7
  - deny-biometry
  - can-evaluate biometrics -> -6
  - evaluate owner -> success prompts=1
  - allow-biometry
  - remove-passcode
  - can-evaluate owner -> -5
  - can-evaluate biometrics -> -5 | -7
