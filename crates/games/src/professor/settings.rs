//! The numbers of Professor Please.

hivestate_sim::settings! {
    /// The numbers of Professor Please.
    pub struct ChaseSettings {
        /// The professors that a mind plays. In the page, each player is one instead.
        professors: u32 = 1, in 1..=8;
        /// A professor's top speed, in units a second.
        professor_speed: f32 = 5.5, in 0.1..=10.0;
        /// How far a professor sees.
        professor_sight: f32 = 16.0, in 0.0..=10_000.0;
        /// How fast anybody's speed changes, in units a second squared.
        acceleration: f32 = 36.0, in 1.0..=1000.0;
        /// Everybody's radius.
        radius: f32 = 0.4, in 0.35..=10.0;
        /// Seconds in the air.
        jump_seconds: f32 = 0.6, in 0.1..=5.0;
        /// Seconds from a landing to the next jump.
        jump_rest_seconds: f32 = 0.2, in 0.0..=60.0;
        /// Seconds that a fall costs.
        fall_seconds: f32 = 1.0, in 0.1..=60.0;
        /// Groups of students.
        groups: u32 = 3, in 1..=20_000;
        /// Students in each group at the start.
        group_size: u32 = 6, in 0..=1000;
        /// The students' top speed at the start.
        student_speed: f32 = 4.2, in 0.1..=50.0;
        /// What the students' top speed gains in a minute.
        speed_growth: f32 = 0.6, in 0.0..=100.0;
        /// The share of their top speed at which students wander.
        stroll: f32 = 0.4, in 0.05..=1.0;
        /// Seconds from one new student to the next. They join the groups in turn.
        enrol_seconds: f32 = 8.0, in 0.01..=86_400.0;
        /// No more students come than this.
        max_students: u32 = 56, in 0..=200_000;
        /// How far a student sees.
        sight: f32 = 8.0, in 0.0..=10_000.0;
        /// How many professors anybody sees or remembers at most, and likewise students.
        attention: u32 = 8, in 1..=32;
        /// Seconds that anybody remembers where they last saw somebody.
        memory_seconds: f32 = 2.0, in 0.0..=86_400.0;
        /// How near a student must be to ask a question.
        question_range: f32 = 1.8, in 1.5..=1000.0;
        /// Seconds from a student's question to its next.
        student_rest_seconds: f32 = 5.0, in 0.0..=86_400.0;
        /// The least seconds between two questions to one professor.
        question_gap_seconds: f32 = 0.5, in 0.0..=86_400.0;
        /// The shortest that a bubble lasts.
        bubble_seconds_min: f32 = 3.0, in 0.1..=600.0;
        /// The longest that a bubble lasts.
        bubble_seconds_max: f32 = 5.0, in 0.1..=600.0;
        /// With more bubbles than this at once, a professor loses.
        most_bubbles: u32 = 4, in 0..=20;
        /// Seconds in which nobody asks a professor who has joined late or come back.
        grace_seconds: f32 = 4.0, in 0.0..=86_400.0;
        /// Another player's chat counts as a bubble, as often as a student's question could.
        chat_counts: bool = false;
        /// The game stops here even if nobody has lost.
        match_seconds: f32 = 3600.0, in 1.0..=86_400.0;
    }
}

impl ChaseSettings {
    pub(super) fn check(&self) -> Result<(), String> {
        if self.bubble_seconds_min > self.bubble_seconds_max {
            return Err("`bubble_seconds_min` must not be more than `bubble_seconds_max`".into());
        }
        if self.groups * self.group_size > self.max_students {
            return Err(format!(
                "`groups` times `group_size` must not be more than `max_students` ({})",
                self.max_students
            ));
        }
        Ok(())
    }
}
