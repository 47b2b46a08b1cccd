extension Fusion {
    package static let fitted: Fusion = Fusion(
        threshold: 0.8,
        weights: [
            "tune": ["strength": 20, "prior": -4], "whistle": ["strength": 20, "prior": -4],
            "recording": ["strength": 15, "prior": -4], "words": ["rarity": 1], "wordsAlone": ["rarity": 1],
            "memo": ["strength": 20, "prior": -10], "song": ["strength": 12, "prior": -4],
        ])
}
