import Foundation
import Synchronization

/// What the app has set on one LAContext. What has been proved to it is in the reference.
package final class ContextHandle: Sendable {
  package struct Settings: Sendable {
    package var isInvalidated: Bool = false
    package var forbidsInteraction: Bool = false
    package var reuseSeconds: TimeInterval = 0
    package var password: Data?
  }

  private let state: Mutex<Settings> = Mutex(Settings())

  package init() {}

  package var settings: Settings { state.withLock { $0 } }

  package func change(_ body: (inout Settings) -> Void) { state.withLock { body(&$0) } }
}

/// Lets Security recognise an LAContext without importing LocalAuthentication.
package protocol ContextOwner: AnyObject {
  var handle: ContextHandle { get }
}
