@_exported import Foundation

// Linux has no toll-free bridging, so each Core Foundation name stands for the Foundation class.
// That keeps casts such as `query as CFDictionary` and `kSecClass as String` compiling.

public typealias OSStatus = Int32
public typealias CFTypeRef = AnyObject
public typealias CFIndex = Int
public typealias CFOptionFlags = UInt
public typealias CFArray = NSArray
public typealias CFBoolean = NSNumber
public typealias CFData = NSData
public typealias CFDate = NSDate
public typealias CFDictionary = NSDictionary
public typealias CFError = NSError
public typealias CFMutableDictionary = NSMutableDictionary
public typealias CFNumber = NSNumber
public typealias CFString = NSString

/// Only the default allocator, nil, exists.
public final class CFAllocator: Sendable {}

public let noErr: OSStatus = 0
public let kCFAllocatorDefault: CFAllocator? = nil

// swift-format-ignore: NeverUseImplicitlyUnwrappedOptionals
public let kCFBooleanTrue: CFBoolean! = NSNumber(value: true)

// swift-format-ignore: NeverUseImplicitlyUnwrappedOptionals
public let kCFBooleanFalse: CFBoolean! = NSNumber(value: false)

// swift-format-ignore
public func CFErrorGetCode(_ error: CFError) -> CFIndex { error.code }

// swift-format-ignore
public func CFErrorGetDomain(_ error: CFError) -> CFString! { NSString(string: error.domain) }

// swift-format-ignore
public func CFErrorCopyUserInfo(_ error: CFError) -> CFDictionary! {
  NSDictionary(dictionary: error.userInfo)
}

// swift-format-ignore
public func CFErrorCopyDescription(_ error: CFError) -> CFString! {
  NSString(string: error.localizedDescription)
}
