extension Fusion {
    package static let fitted: Fusion = Fusion(
        threshold: 0.8,
        weights: ["tune": ["strength": 20, "prior": -4], "whistle": ["strength": 20, "prior": -4], "song": ["strength": 12, "prior": -4]])
}
