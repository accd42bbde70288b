/**
 * Short-lived members of a long-lived group. Not a Set: the tables that a busy Set discards still point to their
 * members from V8's old generation, so nearly every member, and all that it holds, would wait for a full collection.
 */
export class Roster<Member extends object> {
  private readonly seats: (Member | undefined)[] = [];
  private readonly freeSeats: number[] = [];

  get size(): number {
    return this.seats.length - this.freeSeats.length;
  }

  /** Gives the function that removes the member again. */
  add(member: Member): () => void {
    const seat = this.freeSeats.pop() ?? this.seats.length;
    this.seats[seat] = member;
    return () => {
      if (this.seats[seat] !== member) return;
      this.seats[seat] = undefined;
      this.freeSeats.push(seat);
    };
  }

  members(): Member[] {
    return this.seats.filter((member) => member !== undefined);
  }
}
