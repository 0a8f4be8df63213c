LAST_RELEASE := c866878
LIBRARIES := KeyproofPolicyTesting KeyproofTesting KeyproofPolicyDrift Security LocalAuthentication

.PHONY: check-api

check-api: setup ## Fail if a library's API breaks that of the last release
	swift package diagnose-api-breaking-changes $(LAST_RELEASE) $(LIBRARIES:%=--products %)
