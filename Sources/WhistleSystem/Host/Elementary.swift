import Glibc

// libm's functions under the names that swift-numerics gives them, so that no other module needs libc.

extension Double {
    @inlinable package static func sin(_ x: Double) -> Double { Glibc.sin(x) }
    @inlinable package static func cos(_ x: Double) -> Double { Glibc.cos(x) }
    @inlinable package static func exp(_ x: Double) -> Double { Glibc.exp(x) }
    @inlinable package static func exp2(_ x: Double) -> Double { Glibc.exp2(x) }
    @inlinable package static func log(_ x: Double) -> Double { Glibc.log(x) }
    @inlinable package static func log10(_ x: Double) -> Double { Glibc.log10(x) }
}

extension Float {
    @inlinable package static func sin(_ x: Float) -> Float { sinf(x) }
    @inlinable package static func cos(_ x: Float) -> Float { cosf(x) }
    @inlinable package static func exp(_ x: Float) -> Float { expf(x) }
    @inlinable package static func exp2(_ x: Float) -> Float { exp2f(x) }
    @inlinable package static func log(_ x: Float) -> Float { logf(x) }
    @inlinable package static func log2(_ x: Float) -> Float { log2f(x) }
    @inlinable package static func pow(_ x: Float, _ y: Float) -> Float { powf(x, y) }
}
