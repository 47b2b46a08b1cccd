/// The larger of each lane. Unlike `pointwiseMax` it takes no care of NaN, and so is one instruction.
@inline(__always)
func larger(_ a: SIMD8<Float>, _ b: SIMD8<Float>) -> SIMD8<Float> {
    var result: SIMD8<Float> = a
    for lane in result.indices { result[lane] = a[lane] > b[lane] ? a[lane] : b[lane] }
    return result
}

extension UnsafeRawBufferPointer {
    /// Eight floats, from the one at `index` on.
    @inline(__always)
    func lanes(at index: Int) -> SIMD8<Float> {
        loadUnaligned(fromByteOffset: index &* MemoryLayout<Float>.size, as: SIMD8<Float>.self)
    }
}
