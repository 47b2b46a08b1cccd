extension StarterTunes {
    /// Folk songs, nursery rhymes and anthems.
    static let songs: String = """
        X:1
        T:Twinkle, Twinkle, Little Star
        M:4/4
        L:1/4
        Q:1/4=110
        K:C
        CC GG|AA G2|FF EE|DD C2|GG FF|EE D2|GG FF|EE D2|
        CC GG|AA G2|FF EE|DD C2|]

        X:2
        T:Happy Birthday to You
        M:3/4
        L:1/4
        Q:1/4=110
        K:G
        D/>D/|E D G|F2 D/>D/|E D A|G2 D/>D/|d B G|F E c/>c/|B G A|G2|]

        X:3
        T:Greensleeves
        M:6/8
        L:1/8
        Q:3/8=54
        K:Am
        A|c2d e>fe|d2B G>AB|c2A A>^GA|B2^G E2A|
        c2d e>fe|d2B G>AB|c>BA ^G>^FG|A3 A3|
        g3 g>^fe|d2B G>AB|c2A A>^GA|B2^G E3|
        g3 g>^fe|d2B G>AB|c>BA ^G>^FG|A3 A2|]

        X:4
        T:Amazing Grace
        M:3/4
        L:1/4
        Q:1/4=90
        K:G
        D|G2 B/G/|B2 A|G2 E|D2 D|G2 B/G/|B2 A|d3-|d2 B|
        d>B d/B/|G2 D|E>G G/E/|D2 D|G2 B/G/|B2 A|G3-|G2|]

        X:5
        T:Auld Lang Syne
        M:4/4
        L:1/4
        Q:1/4=92
        K:F
        C|F>F F A|G>F G A|F>F A c|d3 d|c>A A F|G>F G A|F>D D C|F3 d|
        c>A A F|G>F G d|c>A A c|d3 d|c>A A F|G>F G A|F>D D C|F3|]

        X:6
        T:Frère Jacques
        M:4/4
        L:1/4
        Q:1/4=120
        K:F
        FG AF|FG AF|AB c2|AB c2|c/d/c/B/ AF|c/d/c/B/ AF|FC F2|FC F2|]

        X:7
        T:Mary Had a Little Lamb
        M:4/4
        L:1/4
        Q:1/4=132
        K:C
        E>D CD|EE E2|DD D2|EG G2|E>D CD|EE EE|DD ED|C4|]

        X:8
        T:Row, Row, Row Your Boat
        M:6/8
        L:1/8
        Q:3/8=96
        K:C
        C3 C3|C2D E3|E2D E2F|G6|ccc GGG|EEE CCC|G2F E2D|C6|]

        X:9
        T:London Bridge Is Falling Down
        M:4/4
        L:1/4
        Q:1/4=132
        K:C
        G>A GF|EF G2|DE F2|EF G2|G>A GF|EF G2|D2 G2|E C3|]

        X:10
        T:Old MacDonald Had a Farm
        M:4/4
        L:1/4
        Q:1/4=168
        K:G
        GG GD|EE D2|BB AA|G3 D|GG GD|EE D2|BB AA|G3 D/D/|
        GG G D/D/|GG G2|G/G/G G/G/G|G/G/G/G/ GG|GG GD|EE D2|BB AA|G4|]

        X:11
        T:Yankee Doodle
        M:2/4
        L:1/8
        Q:1/4=108
        K:G
        GG AB|GB AD|GG AB|G2 F2|GG AB|cB AG|FD EF|G2 G2|
        E>F ED|EF G2|D>E DC|B,2 D2|E>F ED|EF GE|DG FA|G2 G2|]

        X:12
        T:Oh! Susanna
        M:2/4
        L:1/8
        Q:1/4=104
        K:C
        C/D/|EG G>A|GE C>D|EE DC|D3 C/D/|EG G>A|GE C>D|EE DD|C4|
        F2 F2|A A2 A|GG EC|D3 C/D/|EG G>A|GE C>D|EE DD|C3|]

        X:13
        T:When the Saints Go Marching In
        M:4/4
        L:1/4
        Q:1/4=184
        K:C
        CEF|G4-|G CEF|G4-|G CEF|G2 E2|C2 E2|D4-|D EED|
        C3 C|E2 G2|G F3-|F2 EF|G2 E2|C2 D2|C4-|C|]

        X:14
        T:Oh My Darling, Clementine
        M:3/4
        L:1/4
        Q:1/4=104
        K:F
        F/>F/|F C A/>A/|A F F/>A/|c>c B/A/|G2 G/>A/|B B A/>G/|A F F/>A/|G>C E/G/|F2|]

        X:15
        T:Scarborough Fair
        M:3/4
        L:1/4
        Q:1/4=120
        K:Ddor
        D2 D|A2 A|E>F E|D3|z A c|d2 c|A B G|A3-|A2 d|
        d2 d|c2 A|A G F|E C2|D2 A|G2 F|E D C|D3|]

        X:16
        T:Danny Boy (Londonderry Air)
        M:4/4
        L:1/8
        Q:1/4=66
        K:C
        B,CD|E3 D EAGE|DC A,2 z CEF|G3 A GECE|D4 z B,CD|
        E3 D EAGE|DC A,2 z B,CD|E3 F EDCD|C4 z GAB|
        c3 B BAGA|GE C2 z GAB|c3 B BAGE|D4 z GGG|
        e3 d dcAc|GE C2 z B,CD|EAGE DCA,B,|C4 z|]

        X:17
        T:My Bonnie Lies over the Ocean
        M:3/4
        L:1/4
        Q:1/4=156
        K:G
        D|B>A G|A G E|D B,2-|B,2 D|B>A G|G F G|A3-|A2 D|
        B>A G|A G E|D B,2-|B,2 D|E A G|F E F|G3-|G3|
        D3|G3|E3|A2 G|F F F|F E F|G2 A|B3|D3|G3|E3|A2 G|F F F|F E F|G3-|G2|]

        X:18
        T:Pop Goes the Weasel
        M:6/8
        L:1/8
        Q:3/8=112
        K:C
        C2C D2D|EGE C2G,|C2C D2D|E3 C2G,|C2C D2D|EGE C3|A3 D2F|E3 C3|]

        X:19
        T:For He's a Jolly Good Fellow
        M:6/8
        L:1/8
        Q:3/8=100
        K:G
        G|B2B BAB|c3 B2B|A2A AGA|B3 G2A|B2B BAB|c2d e2e|d2c B2A|G3 G2|]

        X:20
        T:Drunken Sailor
        M:2/4
        L:1/8
        Q:1/4=112
        K:Ddor
        AA/A/ AA/A/|AD FA|GG/G/ GG/G/|GC EG|AA/A/ AA/A/|AB cd|cA GE|D2 D2|
        A2 A>A|AD FA|G2 G>G|GC EG|A2 A>A|AB cd|cA GE|D2 D2|]

        X:21
        T:Korobeiniki
        M:4/4
        L:1/8
        Q:1/4=144
        K:Am
        e2 Bc d2 cB|A2 Ac e2 dc|B3 c d2 e2|c2 A2 A4|
        z d2 f a2 gf|e3 c e2 dc|B2 Bc d2 e2|c2 A2 A4|]

        X:22
        T:Au clair de la lune
        M:4/4
        L:1/4
        Q:1/4=120
        K:G
        |:GG GA|B2 A2|GB AA|G4:|AA AA|E2 E2|AG FE|D4|GG GA|B2 A2|GB AA|G4|]

        X:23
        T:God Save the King
        M:3/4
        L:1/4
        Q:1/4=80
        K:G
        G G A|F>G A|B B c|B>A G|A G F|G3|
        d d d|d>c B|c c c|c>B A|B c/B/ A/G/|B>c d|e/c/ B A|G3|]

        X:24
        T:The Star-Spangled Banner
        M:3/4
        L:1/4
        Q:1/4=96
        K:C
        |:G/>E/|C E G|c2 e/>d/|c E ^F|G2 G/G/|e>d c|B2 A/>B/|c c G|E C:|
        e/>e/|e f g|g2 f/e/|d e f|f2 f|e>d c|B2 A/>B/|c E ^F|G2 G|
        c c c/B/|A A A|d f/e/ d/c/|c B G/G/|c>d e/f/|g2 c/d/|e>f d|c2|]
        """
}
