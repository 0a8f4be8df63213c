import SwiftUI

@main
struct ChatApp: App {
  var body: some Scene {
    WindowGroup {
      ShareLink(
        "Pair with the server",
        item: PushKey.current().withUnsafeBytes { Data($0) }.base64EncodedString())
    }
  }
}
