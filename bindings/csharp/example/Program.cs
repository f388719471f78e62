// A real-time colony game. The map, the clock, walking, hunger and luck are its own; Reeve keeps the goods.
using Example;

using var colony = new Colony();
do colony.Advance();
while (colony.JobsLeft > 0 && colony.Tick < 2000);

Console.WriteLine(colony.Picture());
Console.WriteLine($"{colony.JobsLeft} jobs are left at tick {colony.Tick}.");
return colony.JobsLeft > 0 || colony.Starved ? 1 : 0;
