import Foundation
import KeyproofLanguage
import KeyproofReference

// The LocalAuthentication calls.
extension Simulation {
  package mutating func canEvaluate(_ policy: AuthenticationPolicy, in context: ContextHandle)
    throws(Refusal)
  {
    try checkRelease(has: policy)
    try call(context: context) { $0.canEvaluate(policy, $1) }.check()
  }

  package mutating func evaluate(_ policy: AuthenticationPolicy, in context: ContextHandle)
    throws(Refusal)
  {
    try checkRelease(has: policy)
    try call(context: context) { $0.evaluate(policy, &$1) }.check()
  }

  package mutating func evaluate(_ protection: Protection, in context: ContextHandle)
    throws(Refusal)
  {
    try call(context: context) { $0.evaluate(protection, &$1) }.check()
  }

  /// Bytes that stand for the fingers or faces enrolled now; nil if there are none.
  package mutating func domainState() -> Data? {
    guard household.phone.enclave.isEnrolled else { return nil }
    let state: Data = domainStates[household.phone.enrolmentKey] ?? Data.unique() + Data.unique()
    domainStates[household.phone.enrolmentKey] = state
    return state
  }

  private func checkRelease(has policy: AuthenticationPolicy) throws(Refusal) {
    guard household.obstacle(to: .evaluate(policy), on: platform) == .policyTooNew else { return }
    throw .fault(
      "iOS \(release) does not have the policy '\(policy.name)'",
      giving: .invalidContext)
  }
}

extension Phone {
  var enrolmentKey: [Identity] {
    [enclave.uid, enclave.enrolment.database, enclave.enrolment.contents]
  }
}
