import type { Random } from '@noisegrid/noise';

export type State = 'confusion' | 'conflict' | 'other';

const choices = (text: string): string[] => text.split('|').map((each) => each.trim());

const SLOTS: Record<string, string[]> = {
  thing:
    choices(`the loop|that block|the sprite|the variable|the repeat block|the green flag|this one|the timer|the if block|the plant|the water level|
    the counter|the sun|that number|the forever block|our code|the costume|the score|the wait block|the other script|the cloud|the rabbit|the seeds|the stage`),
  verb: choices(
    'move|change|drag|delete|click|copy|test|run|fix|set|add|check|reset|hide|rename|turn|stop|try',
  ),
  place: choices(
    'here|there|inside the loop|at the top|under that|at the end|before the wait|in the middle|on the left|after the if|next to it|outside',
  ),
  number: choices('one|two|three|five|ten|twenty|fifty|a hundred|zero|minus one'),
  result: choices(
    'grows|stops|goes up|goes down|moves|turns blue|disappears|starts again|gets bigger|bounces|works|rains',
  ),
};

// Some lines stand under more than one state, as in real talk.
const LINES: Record<State, string[]> = {
  other:
    choices(`okay|yeah|yes|cool|mm hmm|let me see|there we go|nice it {result}|now we {verb} {thing}|let's {verb} {thing}|put {thing} {place}|
    I'll {verb} {thing}|can you {verb} {thing}|set {thing} to {number}|{thing} goes {place}|it says to {verb} {thing}|when you {verb} it {thing} {result}|
    look {thing} {result}|I think it's {number}|we need {thing} {place}|your turn to drive|is it time for lunch|what's next|that's right|good idea|no problem|
    maybe {number}|first {verb} {thing} and then {verb} {thing}|I know how to {verb} {thing}|if {thing} is {number} then it {result}|do you want to {verb} {thing}|
    we did it|don't forget {thing}|why not try {number}|wait|no|what|hold on|I don't mind|it's not that hard|that's how {thing} {result}`),
  confusion:
    choices(`I don't get it|I don't know how to {verb} {thing}|what does {thing} do|why is {thing} {place}|I'm confused|where does {thing} go|huh|what|wait|
    how do we {verb} {thing}|that makes no sense|why it {result} I have no idea|I'm not sure about {thing}|what do you mean {number}|is it {number} or {number}|
    which one is {thing}|it's not working|hold on|are we supposed to {verb} {thing}|I'm lost`),
  conflict:
    choices(`no|no don't {verb} {thing}|that's wrong|stop it's my turn|you're not listening|no it goes {place}|it's not {number} it's {number}|
    I told you to {verb} {thing}|give me the mouse|why did you {verb} {thing}|you broke {thing}|that makes no sense|not {place}|let me do it|wait|
    I don't want to {verb} {thing}|but {thing} has to be {place}|it's not working|leave {thing} alone|you can't just {verb} it`),
};

const OPENERS = choices('um|so|oh|okay|well|and|but|hey|like|wait|yeah');
const CLOSERS = choices('I think|right|now|again|I guess|though|first|please');

/** A line of pair-programming talk in a state. */
export function sayLine(state: State, random: Random): string {
  const clause = (own: State): string =>
    random.pick(LINES[own]).replaceAll(/\{(\w+)\}/g, (_, slot: string) => random.pick(SLOTS[slot]!));
  const parts = [clause(state)];
  if (random.uniform() < 0.2) parts.splice(random.below(2), 0, clause('other'));
  if (random.uniform() < 0.35) parts.unshift(random.pick(OPENERS));
  if (random.uniform() < 0.15) parts.push(random.pick(CLOSERS));
  return parts.join(' ');
}
