// What LeetCode imports unasked.
global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Numerics;
global using System.Text;
global using System.Threading;
global using System.Threading.Tasks;
using System.Reflection;
using System.Text.Json;

#if !CONTEST
/// <summary>Calls a C# solution for gridfuzz. The protocol is described in program.rs.</summary>
internal static class GridfuzzDriver
{
    private const BindingFlags AnyMethod =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

#if TOP_LEVEL_STATEMENTS
    // The file's own statements are the entry point, so get in before them.
    [System.Runtime.CompilerServices.ModuleInitializer]
#endif
    internal static void Main()
    {
        string[] arguments = Environment.GetCommandLineArgs();
        MethodInfo method = typeof(GridfuzzDriver).Assembly.GetTypes()
            .Where(type => ("." + type.FullName.Replace('+', '.')).EndsWith("." + arguments[1]))
            .SelectMany(type => type.GetMethods(AnyMethod))
            .First(each => each.Name == arguments[2] && each.GetParameters().Length == int.Parse(arguments[3]));
        string inPlace = Environment.GetEnvironmentVariable("GRIDFUZZ_IN_PLACE");

        var requests = new StreamReader(Open("GRIDFUZZ_IN", FileAccess.Read));
        var replies = new StreamWriter(Open("GRIDFUZZ_OUT", FileAccess.Write)) { AutoFlush = true };
        replies.WriteLine("ready");
        while (requests.ReadLine() is string request)
        {
            try
            {
                object[] values = Decode(request, method.GetParameters());
                object solution = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
                object answer = method.Invoke(solution, values);
                replies.WriteLine("= " + Encode(inPlace == null ? answer : values[int.Parse(inPlace)]));
            }
            catch (Exception misfit) when (misfit is JsonException or NotSupportedException)
            {
                Console.Error.WriteLine("an argument does not fit the type of its parameter: " + misfit.Message);
                replies.WriteLine("?");
            }
            catch (TargetInvocationException thrown)
            {
                Console.Error.WriteLine(thrown.InnerException);
                replies.WriteLine("!");
            }
        }
        Environment.Exit(0);
    }

    private static FileStream Open(string variable, FileAccess access) =>
        new(Environment.GetEnvironmentVariable(variable), FileMode.Open, access, FileShare.ReadWrite);

    private static object[] Decode(string request, ParameterInfo[] parameters)
    {
        using JsonDocument json = JsonDocument.Parse(request);
        return parameters.Select((parameter, index) => index < json.RootElement.GetArrayLength()
            ? json.RootElement[index].Deserialize(parameter.ParameterType)
            : System.Type.Missing).ToArray();
    }

    private static string Encode(object answer) => answer switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string or char => "\"" + JsonEncodedText.Encode(answer.ToString()) + "\"",
        IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Encode)) + "]",
        _ => answer.ToString(),
    };
}
#endif
