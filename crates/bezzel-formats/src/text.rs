//! Bytes to clean text, so that no reader has to know how a file was saved.

/// A file's text with plain line breaks and ASCII in place of its look-alikes.
#[derive(Debug)]
pub struct Text(String);

impl Text {
    /// The largest file, in bytes.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// Reads UTF-8 or UTF-16. Other bytes become U+FFFD, which only a comment may hold.
    pub fn decode(bytes: Vec<u8>) -> Self {
        let text = match bytes[..] {
            [0xff, 0xfe, ..] | [1..0x80, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, _, ..] => utf16(&bytes, u16::from_be_bytes),
            _ => {
                String::from_utf8(bytes).unwrap_or_else(|error| windows_fallback(error.as_bytes()))
            }
        };
        let mut text = if text.is_ascii() && !text.contains('\r') {
            text
        } else {
            text.replace("\r\n", "\n").chars().filter_map(plain).collect()
        };
        let content = text.trim_end_matches(|c: char| c == '\x1a' || c.is_whitespace());
        text.truncate(content.len());
        Self(text)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, rest) = bytes.as_chunks();
    // A lone last byte is a file cut short, unless it is a Ctrl-Z.
    let cut_short = rest.iter().filter(|&&byte| byte != 0x1a).map(|_| 0xfffd);
    String::from_utf16_lossy(&pairs.iter().copied().map(unit).chain(cut_short).collect::<Vec<_>>())
}

/// Old Windows editors save a middle dot and a no-break space as one byte each.
fn windows_fallback(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            0xa0 | 0xb7 => char::from(byte),
            _ => char::REPLACEMENT_CHARACTER,
        }));
    }
    text
}

fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '♛' | '♕' => 'Q',
        '·' | '・' => '.',
        '“' | '”' => '"',
        '−' => '-',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    })
}
