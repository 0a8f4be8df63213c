import SwiftUI

@main
struct ChatApp: App {
  var body: some Scene {
    WindowGroup {
      ShareLink("Pair with the server", item: PushKey.current().base64EncodedString())
    }
  }
}
