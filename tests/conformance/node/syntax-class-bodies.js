// Fields without semicolons, static blocks, private names, and members named like keywords.
class Account {
  static #opened = 0
  static { for (let i = 0; i < 2; i++) this.#opened++ }
  static owns(value) { return#opened in value }
  static count = () => this.#opened
  ready = Promise.resolve(1)
  never = new Promise(() => {})
  async
  plain() { return 'not async' }
  get; set;
  constructor() { console.log(new.target.name) }
}
class Savings extends Account {
  constructor() { const start = () => super(); start() }
}
const savings = new Savings();
console.log(Object.keys(savings), savings.plain());
console.log(Account.owns(Account), Account.owns({}), Account.count(), Account.count.name);
