//! What items add to the running sums that a report charts.

/// Separates the words of a key, of a step or of an account. UTF-8 has no such byte.
pub const KEY_GAP: u8 = 0xFF;

/// What one item adds for one subject.
pub struct Step<'a> {
    pub subject: &'a str,
    /// What the amounts are counted in. Steps with different units go into different sums.
    pub unit: [&'a str; 3],
    /// As `2024-03-09T09:01:05`. Steps without a time come last, in input order.
    pub time: Option<&'a str>,
    /// The two amounts that are summed, in ten-thousandths.
    pub amounts: [i64; 2],
    /// Given only for the owner: the subject from whose view the input was recorded.
    pub detail: Option<StepDetail>,
}

#[derive(Clone, Copy)]
pub struct StepDetail {
    /// For each of the command's breakdowns, the part that the item falls in.
    pub parts: [Option<u8>; 2],
    /// The first amount on a scale that all items share.
    pub scaled: Option<i64>,
}

/// The steps of some items, in order.
#[derive(Default)]
pub struct Steps {
    keys: Vec<u8>,
    steps: Vec<StoredStep>,
}

#[derive(Clone, Copy)]
pub struct StoredStep {
    key_end: usize,
    /// The digits of the step's time, as in 20240309090105.
    pub time: Option<u64>,
    pub amounts: [i64; 2],
    pub detail: Option<StepDetail>,
}

impl Steps {
    pub fn push(&mut self, step: Step) {
        self.keys.extend_from_slice(step.subject.as_bytes());
        for word in step.unit {
            self.keys.push(KEY_GAP);
            self.keys.extend_from_slice(word.as_bytes());
        }
        let number = |time: &str| {
            let digits = time.bytes().filter(u8::is_ascii_digit);
            digits.fold(0, |all, digit| 10 * all + u64::from(digit - b'0'))
        };
        self.steps.push(StoredStep {
            key_end: self.keys.len(),
            time: step.time.map(number),
            amounts: step.amounts,
            detail: step.detail,
        });
    }

    /// Each step with its key: the subject and the words of the unit, joined by [`KEY_GAP`].
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], StoredStep)> {
        let mut start = 0;
        let keyed = move |&step: &StoredStep| {
            (
                &self.keys[std::mem::replace(&mut start, step.key_end)..step.key_end],
                step,
            )
        };
        self.steps.iter().map(keyed)
    }

    /// Moves all the steps of `other` here.
    pub fn append(&mut self, other: &mut Self) {
        let shifted = |step: StoredStep| StoredStep {
            key_end: self.keys.len() + step.key_end,
            ..step
        };
        self.steps.extend(other.steps.drain(..).map(shifted));
        self.keys.append(&mut other.keys);
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.steps.clear();
    }

    /// The memory that the steps hold.
    pub fn bytes(&self) -> usize {
        self.keys.capacity() + size_of_val(&*self.steps)
    }
}
