extension StarterTunes {
    /// Christmas carols.
    static let carols: String = """
        X:25
        T:Jingle Bells
        M:4/4
        L:1/4
        Q:1/4=184
        K:G
        |:BB B2|BB B2|Bd G>A|B4|cc c>c|cB BB/B/|1 BA AB|A2 d2:|2 dd cA|G4||
        DB AG|D3 D/D/|DB AG|E4|Ec BA|F4|dd cA|B4|
        DB AG|D4|DB AG|E3 E|Ec BA|dd dd|ed cA|G4|]

        X:26
        T:Silent Night
        M:6/8
        L:1/8
        Q:3/8=36
        K:C
        G>AG E3|G>AG E3|d2d B3|c2c G3|A2A c>BA|G>AG E3|
        A2A c>BA|G>AG E3|d2d f>dB|c3 e3|cGE G>FD|C6|]

        X:27
        T:We Wish You a Merry Christmas
        M:3/4
        L:1/8
        Q:1/4=144
        K:G
        D2|G2 GAGF|E2 E2 E2|A2 ABAG|F2 D2 D2|B2 BcBA|G2 E2 DD|E2 A2 F2|G4 D2|
        G2 G2 G2|F4 F2|G2 F2 E2|D4 A2|B2 A2 G2|d2 D2 DD|E2 A2 F2|G4|]

        X:28
        T:Deck the Halls
        M:4/4
        L:1/4
        Q:1/4=144
        K:F
        |:c>B AG|FG AF|G/A/B/G/ A>G|FE F2:|G>A BG|A>B cG|A/=B/c d/e/f|ed c2|
        c>B AG|FG AF|d/d/d/d/ c>B|AG F2|]

        X:29
        T:Joy to the World
        M:2/4
        L:1/8
        Q:1/4=88
        K:D
        d2 c>B|A3 G|F2 E2|D3 A|B3 B|c3 c|d3 d|dc BA|A>G Fd|dc BA|A>G FF|
        FF FF/G/|A3 G/F/|EE EE/F/|G3 F/E/|D d2 B|A>G FG|F2 E2|D4|]

        X:30
        T:O Christmas Tree
        M:3/4
        L:1/8
        Q:1/4=88
        K:F
        C2|F>F F3 G|A>A A3 A|GA B2 E2|G2 F2 z c|cA d3 c|cB B3 B|BG c3 B|BA A2 C2|
        F>F F3 G|A>A A3 A|GA B2 E2|G2 F2|]

        X:31
        T:O Come, All Ye Faithful
        M:4/4
        L:1/4
        Q:1/4=108
        K:G
        G|G2 DG|A2 D2|BA Bc|B2 AG|G2 FE|FG AB|F2 E>D|D4|
        d2 cB|c2 B2|AB GA|F>E DG|GF GA|G2 DB|BA Bc|B2 AB|cB AG|F2 Gc|B2 A>G|G3|]
        """
}
