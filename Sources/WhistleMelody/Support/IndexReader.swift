extension [UInt8] {
    /// Appends `value` with its least significant byte first.
    mutating func append<Value: FixedWidthInteger>(littleEndian value: Value) {
        Swift.withUnsafeBytes(of: value.littleEndian) { append(contentsOf: $0) }
    }
}

/// Reads little-endian values from untrusted bytes. Reading past the end gives nil.
struct IndexReader {
    private let bytes: UnsafeRawBufferPointer
    private(set) var offset: Int

    init(_ bytes: UnsafeRawBufferPointer, at offset: Int = 0) {
        self.bytes = bytes
        self.offset = offset
    }

    var isAtEnd: Bool { offset == bytes.count }

    mutating func read<Value: FixedWidthInteger & BitwiseCopyable>(_: Value.Type) -> Value? {
        skip(MemoryLayout<Value>.size).map {
            Value(littleEndian: bytes.loadUnaligned(fromByteOffset: $0.lowerBound, as: Value.self))
        }
    }

    /// Steps over `count` bytes and says where they lie.
    mutating func skip(_ count: Int) -> Range<Int>? {
        guard count >= 0, count <= bytes.count - offset else { return nil }
        defer { offset += count }
        return offset..<offset + count
    }
}
