// wits/game.h for C#. Copy this file into a Unity or Godot project, and put libwits-simulation.so
// where that finds native libraries. It needs only .NET Standard 2.0, with no unsafe code and no
// callbacks. docs/engines.md tells how the calls go together.
#pragma warning disable 649 // The library fills in the fields of RawNews.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wits.Engine
{
    /// <summary>In metres. The floor is X and Y, and Z is up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Spot
    {
        public double X, Y, Z;

        public Spot(double x, double y, double z = 0) { X = x; Y = y; Z = z; }
    }

    public enum NewsKind { Body, Thing, Gone, Doing, Speech, Event, Saved, Trouble, End }

    /// <summary>What the engine is told. A field that does not apply to its kind is empty.</summary>
    public struct News
    {
        public NewsKind Kind;
        public ulong Tick;
        public string Name, Type, Color, Place, Holder, Verb, Target, Other, Text;
        public Spot[] Path;
        public Spot Position;
        public double Size, Speed, Within;
        public bool IsPlaced, IsOnTop, IsClosed, IsFixed, IsHeard;
    }

    public enum Status { Ok, BadInput, NoKnowledge, NoExplanation, RunFailed, NoMemory }

    /// <summary>After BadInput the game is as it was. After RunFailed or NoMemory it is over.</summary>
    public sealed class GameException : Exception
    {
        public Status Status { get; }

        public GameException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>Describe the level, Start, and then call Frame and Next in each frame. Use it from
    /// one thread at a time. Each `more` is a YAML map of further keys of a scenario.</summary>
    public sealed class Game : IDisposable
    {
        const int ErrorBytes = 4 + 1024, MostNamesKept = 4096;

        readonly Handle game;
        readonly byte[] error = new byte[ErrorBytes];
        readonly Dictionary<string, byte[]> names = new Dictionary<string, byte[]>();

        public Game(string scenario)
        {
            game = Native.wits_game_new(Utf8(scenario), error);
            Check(game.IsInvalid ? (byte)0 : (byte)1);
        }

        public void AddPlace(string name, double x, double y, double width, double depth, string more = null) =>
            Check(Native.wits_game_add_place(game, Utf8(name), x, y, width, depth, Utf8(more), error));

        public void AddDoor(string from, string to, Spot? at = null, string more = null) =>
            Check(Native.wits_game_add_door(game, Utf8(from), Utf8(to), Optional(at), Utf8(more), error));

        public void AddThing(string name, string within = null, Spot? at = null, string more = null) =>
            Check(Native.wits_game_add_thing(game, Utf8(name), Utf8(within), Optional(at), Utf8(more), error));

        public void AddCharacter(string name, string place = null, Spot? at = null, string more = null) =>
            Check(Native.wits_game_add_character(game, Utf8(name), Utf8(place), Optional(at), Utf8(more), error));

        public void AddPlayer(string name, string place = null, Spot? at = null, string more = null) =>
            Check(Native.wits_game_add_player(game, Utf8(name), Utf8(place), Optional(at), Utf8(more), error));

        /// <summary>KEY=VALUE, as for --set.</summary>
        public void Set(string setting) => Check(Native.wits_game_set(game, Utf8(setting), error));

        /// <summary>`saved` is a saved game, or the folder of an earlier one.</summary>
        public void Start(double tickSeconds = 0.25, string folder = null, string saved = null, string knowledge = null)
        {
            var texts = Array.ConvertAll(new[] { Utf8(folder), Utf8(knowledge), Utf8(saved) },
                                         text => GCHandle.Alloc(text, GCHandleType.Pinned));
            var options = new Options
            {
                TickSeconds = tickSeconds,
                Folder = texts[0].AddrOfPinnedObject(),
                Knowledge = texts[1].AddrOfPinnedObject(),
                Saved = texts[2].AddrOfPinnedObject(),
            };
            try { Check(Native.wits_game_start(game, ref options, error)); }
            finally { Array.ForEach(texts, text => text.Free()); }
        }

        /// <summary>Lets so much time pass, and never waits.</summary>
        public void Frame(double seconds, double budgetSeconds = 0.001) =>
            Check(Native.wits_game_frame(game, seconds, budgetSeconds, error));

        /// <summary>False once there is no news, or the frame's budget is spent.</summary>
        public bool Next(out News news)
        {
            IntPtr next = Native.wits_game_next(game);
            news = next == IntPtr.Zero ? default(News) : Read(Marshal.PtrToStructure<RawNews>(next));
            GC.KeepAlive(game);
            return next != IntPtr.Zero;
        }

        public void Move(string name, Spot to, string place = null) =>
            Check(Native.wits_game_move(game, Name(name), to.X, to.Y, to.Z, Name(place), error));

        public void Arrive(string name) => Check(Native.wits_game_arrive(game, Name(name), error));

        public void Block(string name) => Check(Native.wits_game_block(game, Name(name), error));

        public void Hide(string viewer, string target, bool isHidden = true) =>
            Check(Native.wits_game_hide(game, Name(viewer), Name(target), Flag(isHidden), error));

        public void Act(string player, string verb, string target = null, string other = null, bool onTop = false) =>
            Check(Native.wits_game_act(game, Name(player), Name(verb), Name(target), Name(other), Flag(onTop), error));

        public void Say(string player, string text, string to = null) =>
            Check(Native.wits_game_say(game, Name(player), Name(to), Utf8(text), error));

        /// <summary>Asks where a thing is, by its name or its type.</summary>
        public void Ask(string player, string what, string to = null) =>
            Check(Native.wits_game_ask(game, Name(player), Name(to), Utf8(what), error));

        /// <summary>Explains concept(example) from the player's theory.</summary>
        public void Teach(string player, string lesson, string to) =>
            Check(Native.wits_game_teach(game, Name(player), Name(to), Utf8(lesson), error));

        /// <summary>News of the kind Saved or Trouble tells how it went.</summary>
        public void Save(string path) => Check(Native.wits_game_save(game, Utf8(path), error));

        /// <summary>Until the tick under way and any saving are done.</summary>
        public void Wait() => Check(Native.wits_game_wait(game, error));

        /// <summary>Closes the run at its present tick.</summary>
        public void Stop() => Check(Native.wits_game_stop(game, error));

        public ulong Tick => Native.wits_game_tick(game);
        public string Digest => OwnText(Native.wits_game_digest(game));
        public string Folder => OwnText(Native.wits_game_folder(game));

        public void Dispose() => game.Dispose();

        void Check(byte isDone)
        {
            if (isDone == 0)
                throw new GameException((Status)BitConverter.ToInt32(error, 0),
                                        Encoding.UTF8.GetString(error, 4, Array.IndexOf(error, (byte)0, 4) - 4));
        }

        static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        static double[] Optional(Spot? at) => at.HasValue ? new[] { at.Value.X, at.Value.Y, at.Value.Z } : null;

        static byte[] Utf8(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0)
                throw new GameException(Status.BadInput, "a text holds a NUL; leave that out");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        // Names come in every frame, and so are encoded once, to make no garbage.
        byte[] Name(string name)
        {
            byte[] encoded = null;
            if (name == null || names.TryGetValue(name, out encoded))
                return encoded;
            if (names.Count == MostNamesKept)
                names.Clear();
            return names[name] = Utf8(name);
        }

        static string Text(IntPtr start)
        {
            int length = 0;
            while (Marshal.ReadByte(start, length) != 0)
                length++;
            if (length == 0)
                return "";
            var bytes = new byte[length];
            Marshal.Copy(start, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        string OwnText(IntPtr start)
        {
            string text = Text(start);
            GC.KeepAlive(game);
            return text;
        }

        static News Read(RawNews raw)
        {
            var path = raw.PathCount == 0 ? Array.Empty<Spot>() : new Spot[raw.PathCount];
            for (int i = 0; i < path.Length; i++)
                path[i] = Marshal.PtrToStructure<Spot>(raw.Path + i * Marshal.SizeOf<Spot>());
            return new News
            {
                Kind = (NewsKind)raw.Kind, Tick = raw.Tick,
                Name = Text(raw.Name), Type = Text(raw.Type), Color = Text(raw.Color),
                Place = Text(raw.Place), Holder = Text(raw.Holder), Verb = Text(raw.Verb),
                Target = Text(raw.Target), Other = Text(raw.Other), Text = Text(raw.Text),
                Path = path, Position = raw.Position,
                Size = raw.Size, Speed = raw.Speed, Within = raw.Within,
                IsPlaced = raw.IsPlaced != 0, IsOnTop = raw.IsOnTop != 0, IsClosed = raw.IsClosed != 0,
                IsFixed = raw.IsFixed != 0, IsHeard = raw.IsHeard != 0,
            };
        }

        [StructLayout(LayoutKind.Sequential)]
        struct RawNews
        {
            public ulong Tick;
            public int Kind, PathCount;
            public IntPtr Name, Type, Color, Place, Holder, Verb, Target, Other, Text, Path;
            public Spot Position;
            public double Size, Speed, Within;
            public byte IsPlaced, IsOnTop, IsClosed, IsFixed, IsHeard;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Options
        {
            public double TickSeconds;
            public IntPtr Folder, Knowledge, Saved;
        }

        sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                Native.wits_game_free(handle);
                return true;
            }
        }

        static class Native
        {
            const string Library = "wits-simulation";

            [DllImport(Library)] public static extern Handle wits_game_new(byte[] scenario, [Out] byte[] error);
            [DllImport(Library)] public static extern void wits_game_free(IntPtr game);
            [DllImport(Library)] public static extern byte wits_game_add_place(Handle game, byte[] name, double x, double y, double width, double depth, byte[] more, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_add_door(Handle game, byte[] from, byte[] to, double[] at, byte[] more, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_add_thing(Handle game, byte[] name, byte[] within, double[] at, byte[] more, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_add_character(Handle game, byte[] name, byte[] place, double[] at, byte[] more, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_add_player(Handle game, byte[] name, byte[] place, double[] at, byte[] more, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_set(Handle game, byte[] setting, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_start(Handle game, ref Options options, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_frame(Handle game, double seconds, double budget, [Out] byte[] error);
            [DllImport(Library)] public static extern IntPtr wits_game_next(Handle game);
            [DllImport(Library)] public static extern byte wits_game_move(Handle game, byte[] name, double x, double y, double z, byte[] place, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_arrive(Handle game, byte[] name, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_block(Handle game, byte[] name, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_hide(Handle game, byte[] viewer, byte[] target, byte isHidden, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_act(Handle game, byte[] player, byte[] verb, byte[] target, byte[] other, byte onTop, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_say(Handle game, byte[] player, byte[] to, byte[] text, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_ask(Handle game, byte[] player, byte[] to, byte[] what, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_teach(Handle game, byte[] player, byte[] learner, byte[] lesson, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_save(Handle game, byte[] path, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_wait(Handle game, [Out] byte[] error);
            [DllImport(Library)] public static extern byte wits_game_stop(Handle game, [Out] byte[] error);
            [DllImport(Library)] public static extern ulong wits_game_tick(Handle game);
            [DllImport(Library)] public static extern IntPtr wits_game_digest(Handle game);
            [DllImport(Library)] public static extern IntPtr wits_game_folder(Handle game);
        }
    }
}
