import CryptoKit
import UserNotifications

final class NotificationService: UNNotificationServiceExtension {
  override func didReceive(
    _ request: UNNotificationRequest,
    withContentHandler show: @escaping (UNNotificationContent) -> Void
  ) {
    let key: SymmetricKey = SymmetricKey(data: PushKey.current())
    let content: UNMutableNotificationContent = UNMutableNotificationContent()
    if let sealed: Data = Data(base64Encoded: request.content.body),
      let text: Data = try? AES.GCM.open(AES.GCM.SealedBox(combined: sealed), using: key)
    {
      content.body = String(decoding: text, as: UTF8.self)
    }
    show(content)
  }
}
