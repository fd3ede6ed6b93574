// A game without graphics, to show every part of the C# binding. With the first scenario of
// docs/engines.md:
//
//   mcs -out:tavern.exe agents/sdk/csharp/WitsGame.cs agents/examples/Tavern.cs
//   LD_LIBRARY_PATH=build mono tavern.exe flat.yaml
using System;
using System.Collections.Generic;
using Wits.Engine;

sealed class Tavern : IDisposable
{
    const double Tick = 0.25;
    const string Player = "zoë";

    readonly Game game;
    readonly Dictionary<string, Spot> spots = new Dictionary<string, Spot>();
    readonly Dictionary<string, Queue<Spot>> paths = new Dictionary<string, Queue<Spot>>();

    Tavern(string scenario, string saved)
    {
        game = new Game(scenario);
        game.Set("world.earshot=20");
        game.AddPlace("hall", 0, 0, 6, 6);
        game.AddPlace("kitchen", 6, 0, 6, 6, "{sign: true}");
        game.AddDoor("hall", "kitchen", new Spot(6, 1));
        game.AddThing("cup", "kitchen", new Spot(11, 5));
        game.AddCharacter("ann", "hall", new Spot(1, 1));
        game.AddPlayer(Player, "hall", null, "{theory: {rules: 'mine(X) :- type(X, cup).'}}");
        game.Start(Tick, saved: saved);
    }

    void Read()
    {
        while (game.Next(out News news))
        {
            if (news.IsPlaced)
                spots[news.Name] = news.Position;
            else if (news.Kind == NewsKind.Doing)
                paths[news.Name] = new Queue<Spot>(news.Path);
            else if (news.Kind == NewsKind.Event || news.IsHeard)
                Console.WriteLine($"{news.Tick} {news.Name}: {news.Text}");
        }
    }

    // Bodies leap from one point of their path to the next, where a real engine has them walk.
    void Play(int frames)
    {
        for (Read(); frames > 0; frames--)
        {
            foreach (var body in paths)
            {
                if (body.Value.Count == 0)
                    continue;
                game.Move(body.Key, spots[body.Key] = body.Value.Dequeue());
                if (body.Value.Count == 0)
                    game.Arrive(body.Key);
            }
            game.Frame(Tick);
            game.Wait(); // A real engine draws instead, and reads the news in a later frame.
            Read();
        }
    }

    public void Dispose() => game.Dispose();

    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        using (var first = new Tavern(arguments[0], null))
        {
            first.game.Say(Player, "Grüß dich!");
            first.game.Hide("ann", Player);
            first.Play(1);
            first.game.Block("ann");
            try { first.game.Move("nobody", new Spot()); }
            catch (GameException refusal) { Console.WriteLine(refusal.Message); }
            first.Play(2);
            first.game.Save("tavern.game");
        }
        using (var later = new Tavern(arguments[0], "tavern.game"))
        {
            later.game.Hide("ann", Player, false);
            later.Play(20);
            later.game.Ask(Player, "cup", "ann");
            later.game.Act(Player, "look");
            later.Play(8);
            later.game.Teach(Player, "mine(cup)", "ann");
            later.Play(8);
            later.game.Stop();
            Console.WriteLine($"{later.game.Tick} ticks: {later.game.Folder} {later.game.Digest}");
        }
    }
}
