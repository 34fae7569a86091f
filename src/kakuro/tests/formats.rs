//! Reading and writing each format.

use crate::kakuro::Puzzle;
use crate::kakuro::formats::PuzzleFormat;

#[test]
fn every_format_gives_the_same_puzzle() {
    let wanted = "3x4,X,(v17),(v8),X,(h16),O,O,(v2),(h11),O,O,O"
        .parse::<Puzzle>()
        .unwrap();
    for text in [
        "# 1\n\\ 17\\ 8\\ \\\n\\16 ___ _ 2\\\n\\11 _ _ _",
        "#    17\\0 8\\0 #\r\n0\\16 - - 2\\_\r\n0\\11 - - -\r\n",
        "....|17\\_| 8\\_|....\n----+----+----+----\n_\\16|    |    | 2\\_\n----+----+----+----\n_\\11|    |    |",
        "+--+--+--+--+\n|..|17\\|8\\|..|\n+--+--+--+--+\n|\\16| | |2\\|\n|\\11| | | |\n+--+--+--+--+",
        "3 4\n- 17, 8, -\n,16 0 0 2,\n,11 0 0 0",
        "https://puzz.link/p?kakuro/3/2/l2-mh8gb",
        "http://pzv.jp/p.html?kakuro_edit/3/2/kk20mh8gb/",
        "http://pzv.jp/p.html?type=editor&kakuro/3/2/l2-mh8gb#top",
        "Monday, [easy](https://puzz.link/p?kakuro/3/2/l2-mh8gb), by post",
        "See https://puzz.link/p?kakuro/3/2/l25mh8gb.",
        "x 17\\ 8\\ XX\n\\16 _ _ 2\\\n\\11 _ _ _",
        "\\ 17\\ 8\\ \\\n\\16 . . 2\\\n\\11 . . .",
        "- 17\\ 8\\ -\n\\16 _ _ 2\\\n\\11 _ _ _",
        ". 17\\ 8\\ .\n\\16 . . 2\\\n\\11 . . .",
        "\\,17\\,8\\,X\n\\16,,,2\\\n\\11,,,",
        ";;\"17\\\";8\\;x;;\r\n;\\16;;;2\\;;\r\n;\\11;;;;;\r\n",
        "| x | 17\\ | 8\\ | x |\n| \\16 | - | - | 2\\ |\n| \\11 | - | - | - |",
        "x | 17\\ | 8\\ | x |\n\\16 | | | 2\\ |\n\\11 | | | |",
        "| x | 17\\ | 8\\ | x\n| \\16 | | | 2\\\n| \\11 | | |",
        "+----------+\n| x 17\\ 8\\ x |\n| \\16 _ _ 2\\ |\n| \\11 _ _ _ |\n+----------+",
        "╔═╤═╤═╤═╗\n║█│17╲│8\\│███║\n╟─┼─┼─┼─╢\n║\\16│ │ │2\\║\n║\\11│ │ │ ║\n╚═╧═╧═╧═╝",
        "|  | 17\\\\ | 8\\\\ | ### |\n| :-: | --- | --- | --- |\n| \\\\16 | | | 2\\\\ |\n| \\\\11 | | | |",
        "|A|B|C|D|\n|-|-|-|-|\n|x|17\\|8\\|x|\n|\\16|||2\\|\n|\\11||||",
        "```\n\\ 17\\ 8\\ \\\n\\16 _ _ 2\\\n\\11 _ _ _\n```",
        "\\\t17\\\t8\\\tX\n\\16\t\t\t2\\\n\\11\t\t\t",
        "\t\t\"17\\\"\t8\\\t#\t\r\n\t\\16\t\t\t2\\\t\r\n\t\\11\t\t\t\t\r\n",
        "\\\t17\\\t8\\\t\\\n\\16\t\t_\t_\t2\\\n\\11\t-\t-\t-\t",
        "     17\\ 8\\ x\n\\16 _ _ 2\\\n\\11 _ _ _",
        ".-------.\n|x|17\\|8\\|x|\n|\\16|||2\\|\n|\\11||||\n'-------'",
        "pzprv3\nkakuro\n2\n3\n0 17 8 -1 \n16 . . 0,2 \n11 . . . \n9 . . \n. . . \n",
        "pzprv3.1/kakuro/2/3/0 17 8 5 /16 . . -1,2 /11 . . . /",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&wanted), "{text}");
    }
}

#[test]
fn a_grid_of_one_column_is_written_only_on_one_line() {
    let puzzle: Puzzle = "2x1,(v3),O".parse().unwrap();
    let formats = [
        PuzzleFormat::Euler,
        PuzzleFormat::Backslash,
        PuzzleFormat::Comma,
    ];
    assert_eq!(
        formats.map(|format| format.write(&puzzle).is_ok()),
        [true, false, false]
    );
}

#[test]
fn faults_are_named_by_row_and_column() {
    for (text, start) in [
        (
            "\\ 17\\ 8\\\n\\16 _ ?\n\\9 _ _",
            "row 2, column 3: '?' is not",
        ),
        (
            "\\ 17\\ 8\\\n\\16 _\n\\9 _ _",
            "row 2, column 3: the row has 2 cells",
        ),
        (
            "\\ 170\\ 8\\\n\\16 _ _",
            "row 1, column 2: '170\\' has a sum",
        ),
        (
            "3 3\n- 17, 8,\n,16 0 0 0\n,9 0 0",
            "row 2, column 4: the row has 4 cells",
        ),
        ("3 3\n- 17, 8,\n,16 0 0", "row 3, column 1: too few cells"),
        (". \\ \\\n\\3 . .", "row 2, column 2: '.' could be"),
        ("\\ 17\\ 8\\\n# \\16 _?", "row 2, column 3: '_?' is not"),
        ("p?kakuro/2/2/nh8g9 p?kakuro/2/2/nh8g9", "too many cells"),
        ("2 2\n- 1,\n,1 0\n- -", "too many cells"),
        ("\\,17\\,8\\\n\\16,,?\n\\9,,", "row 2, column 3: '?' is not"),
        (
            "\\,17\\,8\\\n\\16,,,4\n\\9,,",
            "row 2, column 4: the row has 4",
        ),
        ("pzprv3\nnurikabe\n2\n2", "'pzprv3 nurikabe' is not"),
        (
            "pzprv3/kakuro/2/2/0 17 8 /16 . . /",
            "row 3, column 1: too few",
        ),
        (
            "pzprv3/kakuro/1/1/0 1 /1 . /. /pzprv3/kakuro",
            "too many cells",
        ),
        ("300 3\n- 17, 8,", "a grid of size 300x3 is past"),
        (
            "https://puzz.link/p?kakuro/2/2/m",
            "row 3, column 3: too few cells",
        ),
        (
            "https://puzz.link/p?kakuro/2/2/nh8g",
            "row 3, column 1: '' has a sum",
        ),
        ("https://puzz.link/p?kakuro/2/2/oh8g9", "too many cells"),
        (
            "https://puzz.link/p?kakuro/255/2/n",
            "a grid of size 3x256 is past",
        ),
        (
            "https://puzz.link/p?nurikabe/2/2/n",
            "'https://puzz.link/p?nuri...' is not",
        ),
    ] {
        let message = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
