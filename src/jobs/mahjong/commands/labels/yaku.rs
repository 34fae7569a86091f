//! How data sets write lists of yaku.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::jobs::lists::is_among;
use crate::mahjong::riichi::Yaku::{self, Chun, Haku, Hatsu, RoundWind, SeatWind};

/// The names of each yaku in turn: its own, and then others in English, romaji and Japanese.
const NAMES: [&str; Yaku::COUNT] = [
    "tsumo,menzen tsumo,menzenchin tsumohou,fully concealed hand,fully concealed,self draw,self pick,門前清自摸和,門前清自摸,門前自摸,自摸,ツモ",
    "riichi,reach,ready hand,立直,リーチ",
    "double-riichi,daburu riichi,daburii,double reach,double ready,両立直,二重立直,ダブル立直,ダブルリーチ,ダブリー",
    "ippatsu,one shot,一発",
    "chankan,robbing a kan,robbing a quad,robbing the kong,robbing a kong,槍槓,搶槓",
    "rinshan,rinshan kaihou,after a kan,after a kong,after a quad,dead wall draw,嶺上開花",
    "haitei,haitei raoyue,haitei mouyue,under the sea,last tile draw,海底摸月,海底撈月",
    "houtei,houtei raoyui,under the river,last tile claim,last discard,河底撈魚",
    "pinfu,all sequences,no points hand,平和,ピンフ",
    "tanyao,tanyaochuu,all simples,断么九,断幺九,断ヤオ九,タンヤオ",
    "iipeikou,pure double sequence,pure double chow,identical sequences,一盃口,イーペーコー",
    "seat-wind,jikaze,wind of place,player wind,自風,自風牌,門風",
    "round-wind,bakaze,wind of round,prevalent wind,prevailing wind,場風,場風牌,圏風",
    "haku,white dragon,white dragons,white,白",
    "hatsu,green dragon,green dragons,green,發,発",
    "chun,red dragon,red dragons,中",
    "chiitoitsu,chiitoi,seven pairs,七対子,チートイツ",
    "chanta,chantai,chantaiyao,honchantaiyaochuu,half outside hand,outside hand,混全帯么九,混全帯幺九,チャンタ",
    "ittsu,ikkitsuukan,pure straight,full straight,straight,一気通貫,一通",
    "sanshoku,sanshoku doujun,mixed triple sequence,mixed triple chow,three colour straight,three color straight,三色同順,三色",
    "sanshoku-doukou,triple triplets,triple pung,three colour triplets,three color triplets,三色同刻",
    "sankantsu,three kans,three quads,three kongs,三槓子",
    "toitoi,toitoihou,all triplets,all pungs,対々和,対対和,トイトイ",
    "sanankou,three concealed triplets,three concealed pungs,三暗刻",
    "shousangen,little three dragons,small three dragons,小三元",
    "honroutou,all terminals and honors,all terminals and honours,terminals and honors,terminals and honours,混老頭",
    "ryanpeikou,twice pure double sequence,twice pure double chow,二盃口",
    "junchan,junchantaiyao,junchan taiyaochuu,fully outside hand,terminals in all sets,純全帯么九,純全帯幺九,純チャン,ジュンチャン",
    "honitsu,honiisou,half flush,混一色,ホンイツ",
    "chinitsu,chiniisou,full flush,清一色,チンイツ",
    "tenhou,blessing of heaven,heavenly hand,天和",
    "chiihou,blessing of earth,earthly hand,地和",
    "daisangen,big three dragons,大三元",
    "suuankou,four concealed triplets,four concealed pungs,四暗刻",
    "suuankou-tanki,single wait four concealed triplets,four concealed triplets single wait,四暗刻単騎",
    "tsuuiisou,all honors,all honours,字一色",
    "ryuuiisou,all green,緑一色",
    "chinroutou,all terminals,清老頭",
    "chuuren,chuuren poutou,nine gates,九蓮宝燈,九蓮宝灯",
    "junsei-chuuren,junsei chuuren poutou,daburu chuuren poutou,true nine gates,pure nine gates,純正九蓮宝燈,純正九蓮宝灯",
    "kokushi,kokushi musou,thirteen orphans,国士無双",
    "kokushi-13,kokushi musou 13,kokushi musou juusanmen,kokushi musou juusanmen machi,kokushi musou juusanmen matchi,thirteen wait thirteen orphans,国士無双十三面,国士無双13面,国士無双十三面待ち",
    "daisuushii,big four winds,four big winds,大四喜",
    "shousuushii,little four winds,four little winds,small four winds,小四喜",
    "suukantsu,four kans,four quads,four kongs,四槓子",
    "dora,ドラ",
    "ura-dora,ura,裏ドラ",
    "aka-dora,aka,red five,red fives,red dora,赤ドラ,赤",
    "kita,nuki,nukidora,pei,peinuki,north dora,抜きドラ,北ドラ,北抜き,抜き",
    "renhou,blessing of man,hand of man,人和",
];

const WINDS: u64 = bit(SeatWind) | bit(RoundWind);
const DRAGONS: u64 = bit(Haku) | bit(Hatsu) | bit(Chun);
/// Names that leave open which of several yaku they mean.
const VAGUE_NAMES: [(u64, &str); 3] = [
    (WINDS | DRAGONS, "yakuhai,fanpai,value tiles,役牌,翻牌,飜牌"),
    (DRAGONS, "dragon,dragons,sangenpai,三元牌"),
    (WINDS, "east,south,west,north,東,南,西,北"),
];
/// The most words, or characters of Japanese, in any name.
const LONGEST_NAME: usize = 9;

const fn bit(yaku: Yaku) -> u64 {
    1 << yaku as u8
}

/// The yaku that a name may mean, by its words run together.
static MEANINGS: LazyLock<HashMap<String, u64>> = LazyLock::new(|| {
    let exact = Yaku::all().map(bit).zip(NAMES);
    let mut meanings = HashMap::new();
    for (yaku, names) in exact.chain(VAGUE_NAMES) {
        meanings.extend(names.split(',').map(|name| (words(name).concat(), yaku)));
    }
    meanings
});

/// Whether a label lists the same yaku as a result, and the same han where it gives any.
pub fn same_yaku(result: &str, label: &str) -> bool {
    let (Some(mut ours), Some(theirs)) = (entries(result), entries(label)) else {
        return false;
    };
    let mut theirs = Vec::from_iter(theirs);
    theirs.sort_by_key(|(yaku, _)| yaku.count_ones());
    let is_among_ours = |(yaku, han): (u64, Option<u32>)| {
        if yaku.count_ones() == 1 {
            let own = ours.remove(&yaku);
            return own.is_some_and(|own| han.is_none() || han == own);
        }
        // Each triplet of value tiles is one han.
        let wanted = han.unwrap_or(1) as usize;
        let meant = ours.extract_if(.., |own, _| own & yaku != 0);
        meant.take(wanted).count() == wanted
    };
    theirs.into_iter().all(is_among_ours) && ours.is_empty()
}

/// The yaku of a list with their han, unless the list has an unknown word.
fn entries(list: &str) -> Option<BTreeMap<u64, Option<u32>>> {
    let (words, mut entries) = (words(list), BTreeMap::<u64, Option<u32>>::new());
    let mut rest = &words[..];
    loop {
        skip(&mut rest, ", : and yakuman");
        if let [first, second, after @ ..] = rest
            && [first, second] == ["役", "満"]
        {
            rest = after;
            continue;
        }
        if rest.is_empty() {
            return Some(entries);
        }
        let mut yaku = take_name(&mut rest)?;
        // `Yakuhai (haku)` and `自風 東` are one name in two parts.
        let mut after = rest;
        skip(&mut after, ":");
        if let Some(second) = take_name(&mut after).filter(|&second| yaku & second != 0)
            && (yaku.count_ones() > second.count_ones() || second == WINDS && yaku != WINDS)
        {
            (yaku, rest) = (yaku & second, after);
        }
        skip(&mut rest, ": x");
        let han = rest.first().and_then(|word| word.parse::<u32>().ok());
        rest = &rest[usize::from(han.is_some())..];
        skip(&mut rest, "han fan 飜 翻");
        if han != Some(0) {
            // `dora, dora` is two.
            let add = |sum: &mut Option<u32>| *sum = sum.unwrap_or(1).checked_add(han.unwrap_or(1));
            entries.entry(yaku).and_modify(add).or_insert(han);
        }
    }
}

fn skip(words: &mut &[String], fillers: &str) {
    while let [first, rest @ ..] = words
        && is_among(fillers, first)
    {
        *words = rest;
    }
}

/// Takes the longest name off the start of `words`, and gives a bit for each yaku that it may mean.
fn take_name(words: &mut &[String]) -> Option<u64> {
    let mut lengths = (1..=LONGEST_NAME.min(words.len())).rev();
    let (yaku, len) =
        lengths.find_map(|len| Some((*MEANINGS.get(&words[..len].concat())?, len)))?;
    *words = &words[len..];
    Some(yaku)
}

/// Splits text into Latin words with their long vowels made short, numbers, and single Japanese
/// characters. Any separator of entries becomes the word `,`, and any mark before a number `:`.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for sign in text.to_lowercase().chars().map(plain) {
        let goes_on = last.is_ascii_lowercase() && sign.is_ascii_lowercase()
            || last.is_ascii_digit() && sign.is_ascii_digit();
        let is_long_vowel = matches!((last, sign), ('o' | 'u', 'u') | ('i', 'i'));
        match words.last_mut() {
            _ if is_long_vowel => {}
            Some(word) if goes_on => word.push(sign),
            _ if sign.is_alphanumeric() => words.push(sign.into()),
            _ if ",;|/+、・".contains(sign) => words.push(",".into()),
            _ if ":=(（".contains(sign) => words.push(":".into()),
            _ => {}
        }
        last = sign;
    }
    words
}

fn plain(sign: char) -> char {
    match sign {
        'ō' | 'ô' => 'o',
        'ū' | 'û' => 'u',
        'ī' | 'î' => 'i',
        '０'..='９' => char::from(b'0' + (sign as u32 - '０' as u32) as u8),
        _ => sign,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_means_its_own_yaku() {
        for (yaku, names) in Yaku::all().zip(NAMES) {
            assert!(names.starts_with(&format!("{yaku},")), "{yaku}");
            for name in names.split(',') {
                assert!(same_yaku(&format!("{yaku}:13"), name), "{name}");
            }
        }
    }

    #[test]
    fn lists_of_yaku_agree_in_any_language_with_or_without_han() {
        let result = "riichi:1 seat-wind:1 haku:1 toitoi:2 honitsu:3 dora:2";
        for label in [
            "Riichi, Seat Wind, White Dragon, All Triplets, Half Flush, Dora 2",
            "rīchi jikaze haku toitoi honitsu dora dora",
            "立直(1飜) 自風 東(1飜) 役牌 白(1飜) 対々和(2飜) 混一色(3飜) ドラ(2飜) 裏ドラ(0飜)",
            "['Riichi', 'Yakuhai (east)', 'Yakuhai (haku)', 'Toitoi', 'Honitsu', 'Dora x2']",
            "Riichi: 1 han; Yakuhai: 2 han; Toitoi: 2 han; Honitsu: 3 han; Dora: 2 han",
        ] {
            assert!(same_yaku(result, label), "{label}");
        }
        for label in [
            "riichi jikaze haku toitoi honitsu",
            "riichi jikaze haku toitoi honitsu dora 3",
            "riichi bakaze haku toitoi honitsu dora",
            "riichi yakuhai toitoi honitsu dora",
            "riichi jikaze haku toitoi honitsu dora daisharin",
        ] {
            assert!(!same_yaku(result, label), "{label}");
        }
        assert!(!same_yaku("kokushi:13", "kokushi-13"));
    }
}
